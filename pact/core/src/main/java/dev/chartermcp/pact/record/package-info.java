/** Runs the real server against Pact's mock, to record examples and to check hand-written interactions. */
@NullMarked
package dev.chartermcp.pact.record;

import org.jspecify.annotations.NullMarked;
