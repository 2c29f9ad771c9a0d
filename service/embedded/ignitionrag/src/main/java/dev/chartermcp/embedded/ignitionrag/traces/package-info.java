/** Timed records of workflow runs, chats and evaluations. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.traces;

import org.jspecify.annotations.NullMarked;
