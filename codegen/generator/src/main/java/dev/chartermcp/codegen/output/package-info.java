/** What the build writes from the model, and the writing of it. */
@NullMarked
package dev.chartermcp.codegen.output;

import org.jspecify.annotations.NullMarked;
