/** What a user has approved, and the codes and tokens that stand for it. */
@NullMarked
package dev.chartermcp.oauth.grants;

import org.jspecify.annotations.NullMarked;
