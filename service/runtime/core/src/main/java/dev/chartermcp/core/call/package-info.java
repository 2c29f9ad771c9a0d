/** The one path of a tool call: policy, arguments, binding or handler, result. */
@NullMarked
package dev.chartermcp.core.call;

import org.jspecify.annotations.NullMarked;
