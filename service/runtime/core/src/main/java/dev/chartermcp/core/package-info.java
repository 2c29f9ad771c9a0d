/** The runtime. Each package uses only those before it: request, settings, observe, backend, catalogue, call, auth, web. */
@NullMarked
package dev.chartermcp.core;

import org.jspecify.annotations.NullMarked;
