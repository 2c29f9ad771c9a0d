/** The nodes that ask a language model or an agent. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.executors.llm;

import org.jspecify.annotations.NullMarked;
