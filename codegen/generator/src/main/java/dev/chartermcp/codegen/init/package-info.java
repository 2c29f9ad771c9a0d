/** Writes a Maven project around an imported catalogue. */
@NullMarked
package dev.chartermcp.codegen.init;

import org.jspecify.annotations.NullMarked;
