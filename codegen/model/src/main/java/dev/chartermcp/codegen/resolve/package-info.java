/** A checked catalogue in the form that the server reads. */
@NullMarked
package dev.chartermcp.codegen.resolve;

import org.jspecify.annotations.NullMarked;
