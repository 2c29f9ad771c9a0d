/** What rules work with: a pair of versions, and the changes found between them. */
@NullMarked
package dev.chartermcp.codegen.diff.change;

import org.jspecify.annotations.NullMarked;
