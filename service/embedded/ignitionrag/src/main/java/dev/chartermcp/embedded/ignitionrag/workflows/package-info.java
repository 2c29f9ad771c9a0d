/** Stored workflows and their versions. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.workflows;

import org.jspecify.annotations.NullMarked;
