/** Stored workflows and their versions. */
@NullMarked
package dev.chartermcp.local.ignitionrag.workflows;

import org.jspecify.annotations.NullMarked;
