/** From a credential to a caller. */
@NullMarked
package dev.chartermcp.core.auth;

import org.jspecify.annotations.NullMarked;
