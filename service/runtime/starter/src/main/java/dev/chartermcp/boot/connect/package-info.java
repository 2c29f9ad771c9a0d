/** What each client must be told in order to reach this server. Start-up, the page and the console all say it from here. */
@NullMarked
package dev.chartermcp.boot.connect;

import org.jspecify.annotations.NullMarked;
