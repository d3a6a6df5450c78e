//! Loads a compiled model and calls it through `OnnxMlirRuntime.h`.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::path::Path;

use libloading::Library;

use super::Bytes;
use crate::error::{Result, bug, ensure, invalid};
use crate::output::describe;

const ELF_MAGIC: &[u8] = b"\x7fELF";

/// A dense, row-major tensor in the host's byte order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Array {
    /// ONNX's number for the element type.
    pub onnx_type: i64,
    pub shape: Vec<i64>,
    /// Strings follow each other, and each ends with a NUL.
    pub data: Vec<u8>,
}

impl Array {
    /// The type of an array of single bytes, from a file that does not say what they are.
    pub const UNTYPED: i64 = 0;
    const STRING: i64 = 8;

    pub fn of_texts(shape: Vec<i64>, texts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<Self> {
        let mut data = Vec::new();
        for (position, text) in texts.into_iter().enumerate() {
            ensure!(!text.as_ref().contains(&0), "string {position} has a NUL character");
            data.extend(text.as_ref().iter().chain(&[0]));
        }
        Ok(Self { onnx_type: Self::STRING, shape, data })
    }

    /// `None` unless it holds strings.
    pub fn texts(&self) -> Option<Vec<&CStr>> {
        let texts = self.data.split_inclusive(|&byte| byte == 0).flat_map(CStr::from_bytes_with_nul);
        (self.onnx_type == Self::STRING).then(|| texts.collect())
    }
}

/// ONNX's numbers for types, with the `OM_DATA_TYPE` of each where that differs.
const RENUMBERED: [(i64, i64); 3] = [(20, 22), (21, 20), (22, 21)];

/// The `OM_DATA_TYPE` of a type that has this number in ONNX.
pub(crate) fn interface_number(onnx_type: i64) -> i64 {
    RENUMBERED.iter().find(|row| row.0 == onnx_type).map_or(onnx_type, |row| row.1)
}

fn onnx_number(interface_type: i64) -> i64 {
    RENUMBERED.iter().find(|row| row.1 == interface_type).map_or(interface_type, |row| row.0)
}

/// One kernel launch, as the profiler saw it.
pub(crate) struct ProfiledLaunch {
    pub kernel: String,
    pub nodes: String,
    pub seconds: f64,
}

/// `SticklerProbe` of `runtime/nnpa/probe.h`.
#[derive(Clone, Default)]
#[repr(C)]
pub(crate) struct Probe {
    pub choice: i64,
    pub measures: i64,
    pub difference: f64,
    pub magnitude: f64,
    pub saturated: i64,
    pub flushed: i64,
    pub became_nan: i64,
}

type OmTensor = *mut c_void;
type OmTensorList = *mut c_void;
type Sequence = *mut c_void;
type RunSequence = unsafe extern "C" fn(Sequence, OmTensorList) -> OmTensorList;
type Profiler = unsafe extern "C" fn(*mut c_void, *const c_char, *const c_char, f64);

/// Declares the loaded library, with one field per C function.
macro_rules! interface {
    ($($field:ident = $symbol:literal: fn($($input:ty),*) $(-> $output:ty)?;)*) => {
        pub(crate) struct CompiledModel {
            $($field: unsafe extern "C" fn($($input),*) $(-> $output)?,)*
            library: Library,
        }

        impl CompiledModel {
            fn bind(library: Library) -> Result<Self> {
                let missing = |symbol| invalid!("has no {symbol}, expected a model compiled by Stickler");
                Ok(Self {
                    // SAFETY: the types are the header's, and the library lives as long as the pointers.
                    $($field: *unsafe { library.get($symbol.as_bytes()) }.map_err(|_| missing($symbol))?,)*
                    library,
                })
            }
        }
    };
}

interface! {
    run = "run_main_graph": fn(OmTensorList) -> OmTensorList;
    input_signature = "omInputSignature": fn(*const c_char) -> *const c_char;
    output_signature = "omOutputSignature": fn(*const c_char) -> *const c_char;
    info = "omCompilationInfo": fn() -> *const c_char;
    create_tensor = "omTensorCreate": fn(*const u8, *const i64, i64, c_int) -> OmTensor;
    data = "omTensorGetDataPtr": fn(OmTensor) -> *const u8;
    rank = "omTensorGetRank": fn(OmTensor) -> i64;
    shape = "omTensorGetShape": fn(OmTensor) -> *const i64;
    bytes = "omTensorGetBufferSize": fn(OmTensor) -> i64;
    element = "omTensorGetDataType": fn(OmTensor) -> c_int;
    create_list = "omTensorListCreate": fn(*const OmTensor, i64) -> OmTensorList;
    destroy_list = "omTensorListDestroy": fn(OmTensorList);
    length = "omTensorListGetSize": fn(OmTensorList) -> i64;
    item = "omTensorListGetOmtByIndex": fn(OmTensorList, i64) -> OmTensor;
    last_error = "sticklerLastError": fn() -> *const c_char;
    print_errors = "sticklerPrintErrors": fn(c_int);
    set_profiler = "sticklerSetProfiler": fn(Option<Profiler>, *mut c_void);
}

impl CompiledModel {
    pub fn is_library(path: &Path) -> bool {
        let is_elf = || Bytes::open(path).is_ok_and(|file| file.starts_with(ELF_MAGIC));
        path.extension().is_some_and(|extension| extension == "so") || (path.is_file() && is_elf())
    }

    pub fn load(path: &Path) -> Result<Self> {
        check_header(&Bytes::open(path).map_err(|error| invalid!("cannot read: {}", describe(&error)))?)?;
        // A bare name would be looked up on the library path.
        let path = std::path::absolute(path).map_err(|error| invalid!("{error}"))?;
        // SAFETY: running this library's code is what the user asked for.
        let library =
            unsafe { Library::new(&path) }.map_err(|error| invalid!("cannot be loaded: {error}"))?;
        let model = Self::bind(library)?;
        // SAFETY: takes no pointers.
        unsafe { (model.print_errors)(0) };
        Ok(model)
    }

    /// The JSON of `omCompilationInfo`.
    pub fn description(&self) -> String {
        // SAFETY: it returns a static C string.
        unsafe { text((self.info)()) }
    }

    /// The JSON that describes the inputs, and the JSON that describes the outputs.
    pub fn signatures(&self) -> [String; 2] {
        // SAFETY: both take a C string, and return a static one or null.
        [self.input_signature, self.output_signature]
            .map(|get| unsafe { text(get(c"run_main_graph".as_ptr())) })
    }

    /// A model with caches runs on a new sequence.
    pub fn run<'a>(&'a self, inputs: &'a [Array]) -> Result<TensorList<'a>> {
        let inputs = self.lend(inputs)?;
        // SAFETY: `lend` checked the tensors' lengths. The model checks the rest, and does not write them.
        unsafe {
            match self.run_on_new_sequence(inputs.list).unwrap_or_else(|| (self.run)(inputs.list)) {
                list if list.is_null() => Err(invalid!("{}", text((self.last_error)()))),
                list => Ok(TensorList { model: self, list, addresses: Vec::new() }),
            }
        }
    }

    /// `None` if the model has no caches.
    ///
    /// # Safety
    /// `inputs` must be a list that [`Self::lend`] made.
    unsafe fn run_on_new_sequence(&self, inputs: OmTensorList) -> Option<OmTensorList> {
        // SAFETY: the types are the header's. The outputs outlive the sequence, and a null one only fails.
        unsafe {
            let create =
                self.library.get::<unsafe extern "C" fn() -> Sequence>(b"sticklerSequenceCreate").ok()?;
            let run = self.library.get::<RunSequence>(b"sticklerSequenceRun").ok()?;
            let destroy =
                self.library.get::<unsafe extern "C" fn(Sequence)>(b"sticklerSequenceDestroy").ok()?;
            let sequence = create();
            let outputs = run(sequence, inputs);
            destroy(sequence);
            Some(outputs)
        }
    }

    /// Wraps the arrays without a copy. The C interface takes no lengths, so they are checked here.
    fn lend<'a>(&'a self, arrays: &'a [Array]) -> Result<TensorList<'a>> {
        let addresses_of = |array: &Array| Some(array.texts()?.into_iter().map(CStr::as_ptr).collect());
        let addresses: Vec<Option<Vec<_>>> = arrays.iter().map(addresses_of).collect();
        let memory = |(array, addresses): (&Array, &Option<Vec<*const c_char>>)| match addresses {
            Some(addresses) => (addresses.as_ptr().cast(), size_of_val(addresses.as_slice())),
            None => (array.data.as_ptr(), array.data.len()),
        };
        let (starts, lengths): (Vec<_>, Vec<_>) = arrays.iter().zip(&addresses).map(memory).unzip();
        // SAFETY: the shape has `rank` entries, and making a tensor does not read its data.
        let tensor = |(array, start): (&Array, _)| unsafe {
            let (rank, element) = (array.shape.len() as i64, interface_number(array.onnx_type) as c_int);
            (self.create_tensor)(start, array.shape.as_ptr(), rank, element)
        };
        let tensors: Vec<_> = arrays.iter().zip(starts).map(tensor).collect();
        // SAFETY: the list copies that many pointers, and owns the tensors from here on.
        let list = unsafe { (self.create_list)(tensors.as_ptr(), tensors.len() as i64) };
        let lent = TensorList { model: self, list, addresses };
        if list.is_null() || tensors.iter().any(|tensor| tensor.is_null()) {
            return Err(bug!("cannot make the list of inputs"));
        }
        for (position, (Array { shape, .. }, tensor)) in arrays.iter().zip(tensors).enumerate() {
            // SAFETY: the tensor is alive.
            let Ok(needed) = usize::try_from(unsafe { (self.bytes)(tensor) }) else {
                return Err(invalid!("input {position} has shape {shape:?}, which is negative or too large"));
            };
            ensure!(
                lengths[position] == needed,
                "input {position} has {} bytes, expected {needed} for its type and its shape {shape:?}",
                lengths[position]
            );
        }
        Ok(lent)
    }

    /// The warnings of this thread's latest run. Libraries from the first release keep none.
    pub fn warnings(&self) -> Vec<String> {
        // SAFETY: the type is the header's, and it returns a C string or null.
        unsafe {
            let get = self.library.get::<unsafe extern "C" fn(i64) -> *const c_char>(b"sticklerLastWarning");
            let Ok(get) = get else { return Vec::new() };
            (0..)
                .map(|index| get(index))
                .take_while(|start| !start.is_null())
                .map(|start| text(start))
                .collect()
        }
    }

    /// Fixes what this thread's next run draws at random. Libraries from before random ops need no seed.
    pub fn seed_next_run(&self, seed: u64) {
        // SAFETY: the type is the header's, and it takes no pointers.
        unsafe {
            if let Ok(set) = self.library.get::<unsafe extern "C" fn(u64)>(b"sticklerSeedNextCall") {
                set(seed);
            }
        }
    }

    /// `probes` must have one entry for each probe that the model was built with, if any.
    pub fn run_probed(&mut self, inputs: &[Array], probes: &mut [Probe]) -> Result<Vec<Array>> {
        // SAFETY: the type is the header's. Only running the model reads the table, and each run sets it anew.
        unsafe {
            if let Ok(set) = self.library.get::<unsafe extern "C" fn(*mut Probe)>(b"sticklerSetProbes") {
                set(probes.as_mut_ptr());
            }
        }
        self.run(inputs).map(|outputs| outputs.to_arrays())
    }

    /// Runs once, and lists the launches in order.
    pub fn profile(&mut self, inputs: &[Array]) -> Result<Vec<ProfiledLaunch>> {
        unsafe extern "C" fn add(
            launches: *mut c_void,
            kernel: *const c_char,
            nodes: *const c_char,
            seconds: f64,
        ) {
            // SAFETY: `launches` is the vector below, and the runtime passes C strings.
            unsafe {
                (*launches.cast::<Vec<ProfiledLaunch>>()).push(ProfiledLaunch {
                    kernel: text(kernel),
                    nodes: text(nodes),
                    seconds,
                });
            }
        }
        let mut launches = Vec::<ProfiledLaunch>::new();
        // SAFETY: the profiler is called on this thread only, and is removed before the vector moves.
        unsafe { (self.set_profiler)(Some(add), (&raw mut launches).cast()) };
        let outcome = self.run(inputs).map(drop);
        // SAFETY: no call is running.
        unsafe { (self.set_profiler)(None, std::ptr::null_mut()) };
        outcome.map(|()| launches)
    }
}

/// The loader crashes on a file that is cut short, and calls one for another machine missing.
fn check_header(file: &[u8]) -> Result<()> {
    const HEADER_BYTES: usize = size_of::<libc::Elf64_Ehdr>();
    ensure!(file.starts_with(ELF_MAGIC) && file.len() >= HEADER_BYTES, "is not a shared library");
    // SAFETY: the bytes are there, and any value of them is a valid header.
    let header = unsafe { file.as_ptr().cast::<libc::Elf64_Ehdr>().read_unaligned() };
    let host = match std::env::consts::ARCH {
        "x86_64" => libc::EM_X86_64,
        "aarch64" => libc::EM_AARCH64,
        _ => libc::EM_S390,
    };
    ensure!(header.e_machine == host, "is compiled for another kind of machine, so it cannot run here");
    let end = header.e_shoff.saturating_add(u64::from(header.e_shnum) * u64::from(header.e_shentsize));
    ensure!(end <= file.len() as u64, "is cut short");
    Ok(())
}

/// A list of tensors that the model's runtime holds.
pub(crate) struct TensorList<'a> {
    model: &'a CompiledModel,
    list: OmTensorList,
    /// The data of each lent tensor of strings.
    #[expect(dead_code, reason = "only the runtime reads it")]
    addresses: Vec<Option<Vec<*const c_char>>>,
}

impl TensorList<'_> {
    pub fn to_arrays(&self) -> Vec<Array> {
        let model = self.model;
        // SAFETY: the list is alive, positions are in range, and the lengths are the runtime's own.
        unsafe {
            let array = |tensor| {
                let (start, bytes) = ((model.data)(tensor), (model.bytes)(tensor));
                let onnx_type = onnx_number((model.element)(tensor).into());
                let data = match onnx_type {
                    Array::STRING => {
                        let texts =
                            copy(start.cast::<*const c_char>(), bytes / size_of::<*const c_char>() as i64);
                        texts
                            .into_iter()
                            .flat_map(|text| CStr::from_ptr(text).to_bytes_with_nul())
                            .copied()
                            .collect()
                    }
                    _ => copy(start, bytes),
                };
                Array { onnx_type, shape: copy((model.shape)(tensor), (model.rank)(tensor)), data }
            };
            (0..(model.length)(self.list)).map(|position| array((model.item)(self.list, position))).collect()
        }
    }
}

impl Drop for TensorList<'_> {
    fn drop(&mut self) {
        // SAFETY: we own the list, and null is allowed.
        unsafe { (self.model.destroy_list)(self.list) }
    }
}

/// # Safety
/// `start` must point to `count` items, unless there are none.
unsafe fn copy<T: Clone>(start: *const T, count: i64) -> Vec<T> {
    // SAFETY: the caller vouches for the range.
    if count > 0 { unsafe { std::slice::from_raw_parts(start, count as usize) }.to_vec() } else { Vec::new() }
}

/// # Safety
/// `start` must be a C string or null.
unsafe fn text(start: *const c_char) -> String {
    if start.is_null() {
        return String::new();
    }
    // SAFETY: the caller vouches for the string.
    unsafe { CStr::from_ptr(start) }.to_string_lossy().into_owned()
}
