/** The stages that every call passes. Start at {@link dev.cloche.internal.pipeline.Pipeline}. */
package dev.cloche.internal.pipeline;
