/** What the operator offers to every tenant, read from one file at start. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.operator;

import org.jspecify.annotations.NullMarked;
