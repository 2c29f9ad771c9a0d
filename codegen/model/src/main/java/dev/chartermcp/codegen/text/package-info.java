/** The formats that the generator writes, and the writing of them. */
@NullMarked
package dev.chartermcp.codegen.text;

import org.jspecify.annotations.NullMarked;
