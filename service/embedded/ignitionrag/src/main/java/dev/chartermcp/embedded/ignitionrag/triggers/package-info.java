/** What starts a workflow when nobody calls it: schedules and webhooks. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.triggers;

import org.jspecify.annotations.NullMarked;
