//! The ST7789 panel: set up word by word, then fed whole frames by DMA.

use core::sync::atomic::{Ordering, compiler_fence};

use embedded_hal::digital::OutputPin;
use rp2040_hal::gpio::{DynFunction, DynPullType, OutputDriveStrength, OutputSlewRate};
use rp2040_hal::pac::{self, interrupt};
use tinyfauna_firmware::{Frame, HEIGHT, WIDTH};

use super::board::Board;
use super::{clock, pins};

const SLEEP_OUT: u8 = 0x11;
const NORMAL_MODE: u8 = 0x13;
const INVERSION_ON: u8 = 0x21;
const DISPLAY_ON: u8 = 0x29;
const COLUMNS: u8 = 0x2A;
const ROWS: u8 = 0x2B;
const WRITE_MEMORY: u8 = 0x2C;
const TEARING_ON: u8 = 0x35;
const MADCTL: u8 = 0x36;
const GATE_CONTROL: u8 = 0xB7;
const VCOM: u8 = 0xBB;

/// The registers that are the same on every board.
const COMMON: &[(u8, &[u8])] = &[
    (0x3A, &[0x55]),                         // 16-bit colour
    (0xB2, &[0x0C, 0x0C, 0x00, 0x33, 0x33]), // porches
    (0xC0, &[0x2C]),                         // LCM control
    (0xC2, &[0x01]),                         // take VRH and VDV from the next two
    (0xC3, &[0x12]),
    (0xC4, &[0x20]),
    (0xC6, &[0x0F]),       // 60 Hz
    (0xD0, &[0xA4, 0xA1]), // supply voltages, then the two gamma curves
    (0xE0, &[0xD0, 0x04, 0x0D, 0x11, 0x13, 0x2B, 0x3F, 0x54, 0x4C, 0x18, 0x0D, 0x0B, 0x1F, 0x23]),
    (0xE1, &[0xD0, 0x04, 0x0C, 0x11, 0x13, 0x2C, 0x3F, 0x44, 0x51, 0x2F, 0x1F, 0x1F, 0x20, 0x23]),
    (INVERSION_ON, &[]),
    (NORMAL_MODE, &[]),
];

const RESET_PULSE_MICROS: u32 = 100;
const WAKE_MICROS: u32 = 125_000;
const DMA_CHANNEL: usize = 0;

/// The panel, and the frame that it is fed from.
pub(super) struct Panel {
    frame: &'static mut Frame,
    spi: &'static pac::spi0::RegisterBlock,
    /// The DMA request line of the SPI controller's transmit queue.
    request: u8,
    cs: pins::Output,
    dc: pins::Output,
    tearing: Option<u8>,
}

fn dma() -> &'static pac::dma::RegisterBlock {
    // SAFETY: only this module touches the DMA block.
    unsafe { &*pac::DMA::ptr() }
}

impl Panel {
    /// Resets the panel and sets it up, from whatever state it and the DMA are in. This takes 250 ms.
    pub(super) fn new(board: &Board, frame: &'static mut Frame) -> Self {
        let (wires, settings) = (&board.panel_pins, &board.panel);
        let (spi, request) = if wires.sck & 8 == 0 { (pac::SPI0::ptr(), 16) } else { (pac::SPI1::ptr(), 18) };
        // SAFETY: only this module touches the SPI controllers.
        let spi = unsafe { &*spi };
        wait_for_wire(spi);

        let (cs, dc) = (pins::high_output(wires.cs), pins::high_output(wires.dc));
        let mut panel = Self { frame, spi, request, cs, dc, tearing: board.tearing };
        panel.set_word_size(8);
        for number in [wires.sck, wires.mosi] {
            let mut pin = pins::connect(number, DynFunction::Spi, DynPullType::None);
            pin.set_slew_rate(OutputSlewRate::Fast);
            pin.set_drive_strength(OutputDriveStrength::EightMilliAmps);
        }

        let mut reset = pins::high_output(wires.reset);
        let Ok(()) = reset.set_low();
        clock::sleep(RESET_PULSE_MICROS);
        let Ok(()) = reset.set_high();
        clock::sleep(settings.reset_wait_micros);
        panel.command(SLEEP_OUT, &[]);
        clock::sleep(WAKE_MICROS);

        for (register, values) in COMMON {
            panel.command(*register, values);
        }
        panel.command(MADCTL, &[settings.madctl]);
        panel.command(GATE_CONTROL, &[settings.gate_control]);
        panel.command(VCOM, &[settings.vcom]);
        for (register, first, size) in
            [(COLUMNS, settings.offset[0], WIDTH), (ROWS, settings.offset[1], HEIGHT)]
        {
            let last = first + size as u16 - 1;
            panel.command(register, [first.to_be_bytes(), last.to_be_bytes()].as_flattened());
        }
        if let Some(number) = board.tearing {
            pins::input(number, DynPullType::Down);
            panel.command(TEARING_ON, &[0]);
        }
        panel.command(DISPLAY_ON, &[]);

        // A 16-bit word goes out high byte first, which is the order that the panel wants a pixel in.
        panel.set_word_size(16);
        // SAFETY: the handler below only acknowledges this channel.
        unsafe {
            dma().inte0().write(|w| w.bits(1 << DMA_CHANNEL));
            pac::NVIC::unmask(pac::Interrupt::DMA_IRQ_0);
        }
        panel
    }

    /// The frame, once the last one has been sent.
    pub(super) fn frame(&mut self) -> &mut Frame {
        self.finish();
        self.frame
    }

    /// Sleeps until the panel starts a refresh, so that a frame sent now stays behind it and does not tear.
    pub(super) fn wait_for_refresh(&self, deadline: u32) {
        if let Some(number) = self.tearing {
            pins::take_fall(number);
            clock::sleep_until(|| pins::take_fall(number) || clock::has_reached(deadline));
        }
    }

    /// Starts sending the frame, which takes 14.7 ms, and returns at once.
    pub(super) fn send(&mut self) {
        self.finish();
        // The word's high byte is zero, which the panel takes as a command to do nothing.
        self.begin(WRITE_MEMORY);
        let (channel, pixels) = (dma().ch(DMA_CHANNEL), self.frame.pixels());
        compiler_fence(Ordering::SeqCst);
        // SAFETY: the frame is static, and `frame` does not lend it out until the transfer has ended.
        unsafe {
            channel.ch_read_addr().write(|w| w.bits(pixels.as_ptr() as u32));
            channel.ch_write_addr().write(|w| w.bits(self.spi.sspdr().as_ptr() as u32));
            channel.ch_trans_count().write(|w| w.bits(pixels.len() as u32));
            channel.ch_ctrl_trig().write(|w| {
                w.data_size().size_halfword().incr_read().set_bit().treq_sel().bits(self.request);
                w.chain_to().bits(DMA_CHANNEL as u8).en().set_bit()
            });
        }
    }

    /// Sleeps until all that was sent has reached the panel.
    pub(super) fn finish(&mut self) {
        wait_for_wire(self.spi);
        let Ok(()) = self.cs.set_high();
    }

    /// Mode 3, which leaves no gap between words, at half the system clock: 62.5 MHz.
    fn set_word_size(&mut self, bits: u8) {
        self.spi.sspcr1().reset();
        // SAFETY: 2 is the smallest divisor, and words may have 4 to 16 bits.
        unsafe {
            self.spi.sspcpsr().write(|w| w.cpsdvsr().bits(2));
            self.spi.sspcr0().write(|w| w.dss().bits(bits - 1).spo().set_bit().sph().set_bit());
        }
        self.spi.sspdmacr().write(|w| w.txdmae().set_bit());
        self.spi.sspcr1().write(|w| w.sse().set_bit());
    }

    fn command(&mut self, command: u8, parameters: &[u8]) {
        self.begin(command);
        parameters.iter().for_each(|&parameter| self.write(parameter));
        self.finish();
    }

    /// Sends a command and leaves the panel ready for its data.
    fn begin(&mut self, command: u8) {
        let Ok(()) = self.dc.set_low();
        let Ok(()) = self.cs.set_low();
        self.write(command);
        wait_for_wire(self.spi);
        let Ok(()) = self.dc.set_high();
    }

    fn write(&self, word: u8) {
        while self.spi.sspsr().read().tnf().bit_is_clear() {}
        // SAFETY: the register takes any word.
        self.spi.sspdr().write(|w| unsafe { w.data().bits(word.into()) });
    }
}

/// The DMA ends while up to nine words are still on their way, and every word sent leaves one received.
fn wait_for_wire(spi: &pac::spi0::RegisterBlock) {
    clock::sleep_until(|| dma().ch(DMA_CHANNEL).ch_ctrl_trig().read().busy().bit_is_clear());
    while spi.sspsr().read().bsy().bit_is_set() {}
    while spi.sspsr().read().rne().bit_is_set() {
        spi.sspdr().read();
    }
    spi.sspicr().write(|w| w.roric().clear_bit_by_one());
    compiler_fence(Ordering::SeqCst);
}

/// Wakes the processor when a frame has been sent.
#[interrupt]
fn DMA_IRQ_0() {
    // SAFETY: the register is write-one-to-clear.
    dma().ints0().write(|w| unsafe { w.bits(1 << DMA_CHANNEL) });
}
