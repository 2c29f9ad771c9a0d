/** What a backend that runs inside Charter is written against. */
@NullMarked
package dev.chartermcp.embedded;

import org.jspecify.annotations.NullMarked;
