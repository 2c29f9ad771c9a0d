/** The front door: what every HTTP request passes before a route sees it. */
@NullMarked
package dev.chartermcp.core.web;

import org.jspecify.annotations.NullMarked;
