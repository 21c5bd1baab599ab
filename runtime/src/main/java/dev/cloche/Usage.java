package dev.cloche;

import java.time.Duration;

/**
 * What a call used.
 *
 * @param wall the time from submission to result
 * @param compute the time on a processor, which is zero for a container
 * @param fuel the fuel burned, which is counted whether or not it is limited
 * @param memoryBytes the peak of the guest's memory, its language's interpreter included
 * @param hostCalls how many times the guest called a binding
 */
public record Usage(Duration wall, Duration compute, long fuel, long memoryBytes, long hostCalls) {}
