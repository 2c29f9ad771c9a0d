/** Agents: what they are set up with, and the checks on that. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.agents;

import org.jspecify.annotations.NullMarked;
