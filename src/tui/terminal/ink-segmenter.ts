// The build gives this to Ink in place of Intl.Segmenter, which takes 6 ms to set up and is slow on every line.
import { isNarrow } from '../../system/width.ts';

type Segments = Iterable<Intl.SegmentData> & Pick<Intl.Segments, 'containing'>;

let segmenter: Intl.Segmenter | undefined;

/** Splits into graphemes. In narrow text, with its style codes and line ends, each character is one. */
export class InkSegmenter {
  segment(input: string): Segments {
    if (!isNarrow(input.replaceAll('\x1b', '').replaceAll('\n', ''))) {
      // By this name, the build leaves it alone.
      segmenter ??= new globalThis.Intl.Segmenter();
      return segmenter.segment(input);
    }
    const segments = input.split('').map((segment, index) => ({ segment, index, input }));
    return { [Symbol.iterator]: () => segments.values(), containing: (index = 0) => segments[index] };
  }
}
