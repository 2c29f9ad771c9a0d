/** {@code charter.jar}: the server with its embedded backends. */
@NullMarked
package dev.chartermcp.app;

import org.jspecify.annotations.NullMarked;
