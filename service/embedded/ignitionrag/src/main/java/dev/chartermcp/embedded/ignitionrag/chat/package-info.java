/** Agents at work: retrieval, the loop of model and tool calls, deep research and sessions. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.chat;

import org.jspecify.annotations.NullMarked;
