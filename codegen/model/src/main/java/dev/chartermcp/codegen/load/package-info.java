/** Reads a folder of contracts into the model, reporting whatever keeps a file from having a meaning. */
@NullMarked
package dev.chartermcp.codegen.load;

import org.jspecify.annotations.NullMarked;
