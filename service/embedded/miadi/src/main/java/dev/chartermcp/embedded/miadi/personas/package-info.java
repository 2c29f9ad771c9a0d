/** Personas and modes: what they can do, and the phrases that call for them. */
@NullMarked
package dev.chartermcp.embedded.miadi.personas;

import org.jspecify.annotations.NullMarked;
