/** The command line of charter-server.jar, whose parts charter.jar shares. */
@NullMarked
package dev.chartermcp.boot.cli;

import org.jspecify.annotations.NullMarked;
