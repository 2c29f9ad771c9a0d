/** Users' connections to backends that have an OAuth server of their own: their tokens, kept and renewed. */
@NullMarked
package dev.chartermcp.oauth.connect;

import org.jspecify.annotations.NullMarked;
