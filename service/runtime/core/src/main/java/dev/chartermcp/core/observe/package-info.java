/** Logs, audit records, metrics and trace context. */
@NullMarked
package dev.chartermcp.core.observe;

import org.jspecify.annotations.NullMarked;
