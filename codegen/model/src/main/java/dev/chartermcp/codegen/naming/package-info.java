/** The Java names and types that a catalogue gives rise to. Lint checks them, and the generator emits them. */
@NullMarked
package dev.chartermcp.codegen.naming;

import org.jspecify.annotations.NullMarked;
