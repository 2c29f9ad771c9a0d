/** The tools that an agent's model can call. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.agenttools;

import org.jspecify.annotations.NullMarked;
