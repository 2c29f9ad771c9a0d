/** Skills: instructions and tools that agents share. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.skills;

import org.jspecify.annotations.NullMarked;
