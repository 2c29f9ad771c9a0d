/** A user's current persona, mode and context. */
@NullMarked
package dev.chartermcp.local.miadi.sessions;

import org.jspecify.annotations.NullMarked;
