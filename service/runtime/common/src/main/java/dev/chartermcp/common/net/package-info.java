/** What every HTTP server of ours needs of its connections. */
@NullMarked
package dev.chartermcp.common.net;

import org.jspecify.annotations.NullMarked;
