/** The command line of charter-server.jar, whose parts charter.jar shares. */
@NullMarked
package dev.chartermcp.server.cli;

import org.jspecify.annotations.NullMarked;
