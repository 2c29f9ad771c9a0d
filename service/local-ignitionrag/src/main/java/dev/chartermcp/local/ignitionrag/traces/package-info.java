/** Timed records of workflow runs, chats and evaluations. */
@NullMarked
package dev.chartermcp.local.ignitionrag.traces;

import org.jspecify.annotations.NullMarked;
