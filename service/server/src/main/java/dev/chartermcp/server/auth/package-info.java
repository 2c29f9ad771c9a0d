/** From a credential to a caller. */
@NullMarked
package dev.chartermcp.server.auth;

import org.jspecify.annotations.NullMarked;
