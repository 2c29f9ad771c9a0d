/** Charter's paths, and what every request on them goes through. */
@NullMarked
package dev.chartermcp.core.web;

import org.jspecify.annotations.NullMarked;
