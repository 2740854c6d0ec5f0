--- !Passed
Pass:            loop-idiom
Name:            ProcessLoopStridedStore
DebugLoc:        { File: 'examples/kernels/k.c', Line: 15, Column: 10 }
Function:        zero
Args:
  - String:          'Transformed loop-strided store in '
  - Function:        zero
    DebugLoc:        { File: 'examples/kernels/k.c', Line: 13, Column: 0 }
  - String:          ' function into a call to '
  - NewFunction:     llvm.memset.p0.i64
  - String:          '() intrinsic'
  - FromBlock:       ''
  - ToBlock:         ''
...
--- !Passed
Pass:            loop-delete
Name:            Invariant
DebugLoc:        { File: 'examples/kernels/k.c', Line: 14, Column: 3 }
Function:        zero
Args:
  - String:          Loop deleted because it is invariant
...
--- !Passed
Pass:            loop-unroll
Name:            FullyUnrolled
DebugLoc:        { File: 'examples/kernels/k.c', Line: 32, Column: 3 }
Function:        dot4
Args:
  - String:          'completely unrolled loop with '
  - UnrollCount:     '4'
  - String:          ' iterations'
...
--- !Passed
Pass:            loop-vectorize
Name:            Vectorized
DebugLoc:        { File: 'examples/kernels/k.c', Line: 9, Column: 3 }
Function:        saxpy
Args:
  - String:          'vectorized '
  - String:          ''
  - String:          'loop (vectorization width: '
  - VectorizationFactor: '8'
  - String:          ', interleaved count: '
  - InterleaveCount: '4'
  - String:          ')'
...
--- !Passed
Pass:            loop-unroll
Name:            PartialUnrolled
DebugLoc:        { File: 'examples/kernels/k.c', Line: 9, Column: 3 }
Function:        saxpy
Args:
  - String:          'unrolled loop by a factor of '
  - UnrollCount:     '8'
  - String:          ' with run-time trip count'
...
--- !AnalysisFPCommute
Pass:            loop-vectorize
Name:            CantReorderFPOps
DebugLoc:        { File: 'examples/kernels/k.c', Line: 21, Column: 7 }
Function:        sum
Args:
  - String:          'loop not vectorized: cannot prove it is safe to reorder floating-point operations'
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: 'examples/kernels/k.c', Line: 20, Column: 3 }
Function:        sum
Args:
  - String:          loop not vectorized
...
--- !Passed
Pass:            loop-unroll
Name:            PartialUnrolled
DebugLoc:        { File: 'examples/kernels/k.c', Line: 20, Column: 3 }
Function:        sum
Args:
  - String:          'unrolled loop by a factor of '
  - UnrollCount:     '8'
  - String:          ' with run-time trip count'
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: 'examples/kernels/k.c', Line: 27, Column: 15 }
Function:        decode
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: 'examples/kernels/k.c', Line: 26, Column: 3 }
Function:        decode
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: 'examples/kernels/k.c', Line: 26, Column: 3 }
Function:        decode
Args:
  - String:          loop not vectorized
...
