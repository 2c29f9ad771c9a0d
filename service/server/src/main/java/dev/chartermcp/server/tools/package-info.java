/** The one path of a tool call: policy, arguments, binding or handler, result. */
@NullMarked
package dev.chartermcp.server.tools;

import org.jspecify.annotations.NullMarked;
