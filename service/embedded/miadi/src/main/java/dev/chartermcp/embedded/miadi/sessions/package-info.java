/** A user's current persona, mode and context. */
@NullMarked
package dev.chartermcp.embedded.miadi.sessions;

import org.jspecify.annotations.NullMarked;
