/** What is known of a request before anything else is: its sender, its trace, and how it is refused. */
@NullMarked
package dev.chartermcp.core.request;

import org.jspecify.annotations.NullMarked;
