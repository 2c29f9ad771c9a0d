/** The pages of the manual that are made from the model. */
@NullMarked
package dev.chartermcp.codegen.reference;

import org.jspecify.annotations.NullMarked;
