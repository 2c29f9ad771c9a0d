/** Logs, audit records, metrics and trace context. */
@NullMarked
package dev.chartermcp.server.observe;

import org.jspecify.annotations.NullMarked;
