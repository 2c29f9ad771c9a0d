/** What changed between two versions of the contracts, and whether those who relied on the old one still can. */
@NullMarked
package dev.chartermcp.codegen.diff;

import org.jspecify.annotations.NullMarked;
