/** One class for each kind of change. */
@NullMarked
package dev.chartermcp.codegen.diff.rules;

import org.jspecify.annotations.NullMarked;
