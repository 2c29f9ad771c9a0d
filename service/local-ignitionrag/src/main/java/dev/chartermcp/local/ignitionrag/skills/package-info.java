/** Skills: instructions and tools that agents share. */
@NullMarked
package dev.chartermcp.local.ignitionrag.skills;

import org.jspecify.annotations.NullMarked;
