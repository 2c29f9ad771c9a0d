/** What import or sync last drafted, which sync merges from. */
@NullMarked
package dev.chartermcp.codegen.base;

import org.jspecify.annotations.NullMarked;
