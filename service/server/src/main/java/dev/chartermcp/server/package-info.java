/** {@code charter-server.jar}, and the handlers of any catalogue that has no module of its own. */
@NullMarked
package dev.chartermcp.server;

import org.jspecify.annotations.NullMarked;
