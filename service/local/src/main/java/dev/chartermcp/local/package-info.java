/** What a backend that runs inside Charter is written against. */
@NullMarked
package dev.chartermcp.local;

import org.jspecify.annotations.NullMarked;
