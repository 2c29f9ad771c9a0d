/** The two ways in: the command line, and the step that Maven runs. */
@NullMarked
package dev.chartermcp.codegen;

import org.jspecify.annotations.NullMarked;
