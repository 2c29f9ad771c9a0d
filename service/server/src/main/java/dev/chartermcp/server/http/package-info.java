/** The front door: what every HTTP request passes before a route sees it. */
@NullMarked
package dev.chartermcp.server.http;

import org.jspecify.annotations.NullMarked;
