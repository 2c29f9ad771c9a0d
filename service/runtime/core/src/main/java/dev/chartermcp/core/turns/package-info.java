/** One read-change-write of a thing at a time, within a process and across the replicas that share a Redis. */
@NullMarked
package dev.chartermcp.core.turns;

import org.jspecify.annotations.NullMarked;
