/** The little that the server itself keeps: its keys, and OAuth's clients and grants. */
@NullMarked
package dev.chartermcp.core.store;

import org.jspecify.annotations.NullMarked;
