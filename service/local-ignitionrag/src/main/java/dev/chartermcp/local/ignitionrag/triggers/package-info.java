/** What starts a workflow when nobody calls it: schedules and webhooks. */
@NullMarked
package dev.chartermcp.local.ignitionrag.triggers;

import org.jspecify.annotations.NullMarked;
