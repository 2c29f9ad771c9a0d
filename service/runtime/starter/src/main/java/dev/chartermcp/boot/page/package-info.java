/** What a person sees on opening the server's URL in a browser. */
@NullMarked
package dev.chartermcp.boot.page;

import org.jspecify.annotations.NullMarked;
