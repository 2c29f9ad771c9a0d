/** Whether the server, and what it depends on, can serve. */
@NullMarked
package dev.chartermcp.server.health;

import org.jspecify.annotations.NullMarked;
