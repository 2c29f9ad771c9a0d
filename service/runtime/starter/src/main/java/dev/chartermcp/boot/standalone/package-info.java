/** What is Charter's only where it is the whole process: its port, log, health and metrics routes, and stdio. */
@NullMarked
package dev.chartermcp.boot.standalone;

import org.jspecify.annotations.NullMarked;
